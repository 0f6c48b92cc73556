"""The voice, the effects and the count.

`speaker` plays sound, and `timed` only keeps time. Sound is made by one `pipeline`, for the box and
a TV alike: the `assembler` splices clips that a `render_queue` gets from a `synthesizer` and keeps
in the `clip_cache`. The `output` then plays it on a `stream`.

Importing either speaker is cheap: numpy, PortAudio and the speech engines are loaded later, on
other threads or in a child process.
"""
