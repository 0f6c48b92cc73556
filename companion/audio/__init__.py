"""The voice, the effects and the count.

A `voice` splices sentences and counts from folders of `clips`: a table's recordings, a chosen voice
and the shipped one. A `renderer` has a `synthesizer` fill a folder with what those lack. The
`speaker` plays the result on an `output`, and `timed` only keeps time.

Importing either speaker is cheap: numpy, PortAudio and the speech engines are loaded later, on
other threads or in a child process.
"""
