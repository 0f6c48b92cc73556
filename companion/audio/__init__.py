"""The voice, the effects and the count.

`timed` and `live` are the two speakers. Importing either is cheap: numpy, PortAudio and the speech
engines are loaded later, on other threads or in a child process.
"""
