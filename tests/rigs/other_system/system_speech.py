"""Stand-ins for the speech of Windows and of macOS, beneath pyttsx3's real drivers.

Each hums at 500 Hz, for a tenth of a second a character at its normal rate. Each has an
English voice, and a German one, which takes twice as long. The Mac is macOS 15: it does not tell
which voice is chosen, and its list starts with a novelty, which here takes three times as long.
"""

import math
import struct
import sys
import wave
from pathlib import Path
from types import SimpleNamespace as Stub


def hum(text, speed, rate, order):
    size = round(len(text) * rate / 10 / speed)
    samples = (round(9000 * math.sin(2 * math.pi * 500 * n / rate)) for n in range(size))
    return struct.pack(f"{order}{size}h", *samples)


class SapiFile:
    def Open(self, path, mode):
        self.sound = wave.open(path, "wb")  # noqa: SIM115
        self.sound.setparams((1, 2, 22050, 0, "NONE", ""))

    def close(self):
        self.sound.close()


def sapi_token(name, language):
    return Stub(Id=name, GetDescription=lambda: name, GetAttribute={"Language": language}.get)


class SapiVoice:
    Voice, Rate, AudioOutputStream = sapi_token("Zira", "409"), 0, None

    def GetVoices(self):
        return [sapi_token("Hedda", "407"), sapi_token("Zira", "409")]

    def Speak(self, text):
        speed = 1.11**self.Rate / (2 if self.Voice.Id == "Hedda" else 1)
        self.AudioOutputStream.sound.writeframes(hum(text, speed, 22050, "<"))


def install_sapi():
    classes = {"sapi.spvoice": SapiVoice, "sapi.spfilestream": SapiFile}
    client = Stub(CreateObject=lambda name: classes[name.lower()](), GetEvents=lambda *_: None)
    sys.modules.update(
        {
            "comtypes": Stub(client=client),
            "comtypes.client": client,
            "comtypes.gen": Stub(SpeechLib=Stub(SSFMCreateForWrite=3)),
            "pythoncom": Stub(PumpWaitingMessages=lambda: None),
        }
    )


def aiff(samples):
    """Compressed AIFF with big-endian samples, at 16 kHz, which is an 80-bit float."""
    common = struct.pack(">HIHHQ4sH", 1, len(samples) // 2, 16, 16396, 16000 << 50, b"twos", 0)
    chunks = {b"COMM": common, b"SSND": bytes(8) + samples}
    body = b"AIFC" + b"".join(name + len(data).to_bytes(4) + data for name, data in chunks.items())
    return b"FORM" + len(body).to_bytes(4) + body


class NSObject:
    @classmethod
    def alloc(cls):
        return cls()


class RunLoop:
    """Timers fire before speech ends, since speech takes time."""

    def __init__(self):
        self.timers, self.speech, self.stopper = [], [], None

    def add_timer(self, seconds, target, selector, details, repeats):
        self.timers.append(lambda: getattr(target, selector.replace(":", "_"))(None))

    def add_stopper(self, stopper, loop):
        self.stopper = stopper

    def limitDateForMode_(self, mode):
        return None

    def runMode_beforeDate_(self, mode, date):
        (self.timers or self.speech).pop(0)()
        return True


RUN_LOOP = RunLoop()
MAC_VOICES = {
    "com.apple.speech.synthesis.voice.Albert": ("en_US", 3),
    "com.apple.voice.compact.de-DE.Anna": ("de_DE", 2),
    "com.apple.eloquence.en-US.Eddy": ("en_US", 3),
    "com.apple.voice.compact.en-US.Samantha": ("en_US", 1),
}


class NSSpeechSynthesizer(NSObject):
    _voice = ""
    availableVoices = staticmethod(lambda: list(MAC_VOICES))

    @staticmethod
    def attributesForVoice_(voice):
        return {"VoiceIdentifier": voice, "VoiceLocaleIdentifier": MAC_VOICES[voice][0]}

    def initWithVoice_(self, voice):
        return self

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        self._voice = voice

    def volume(self):
        return 1

    def setVolume_(self, volume):
        pass

    def rate(self):
        return self._rate

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def setRate_(self, rate):
        self._rate = rate

    def startSpeakingString_toURL_(self, text, url):
        def finish():
            speed = self._rate / 175 / MAC_VOICES.get(self._voice, ("", 1))[1]
            url.write_bytes(aiff(hum(text, speed, 16000, ">")))
            self._delegate.speechSynthesizer_didFinishSpeaking_(self, True)

        RUN_LOOP.speech.append(finish)

    def stopSpeaking(self):
        RUN_LOOP.speech.clear()


class RunLoopStopper(NSObject):
    addRunLoopStopper_toRunLoop_ = RUN_LOOP.add_stopper
    removeRunLoopStopperFromRunLoop_ = staticmethod(lambda loop: None)

    def shouldRun(self):
        return not self.shouldStop


def install_cocoa():
    helper = Stub(
        PyObjCAppHelperRunLoopStopper=RunLoopStopper, stopEventLoop=lambda: RUN_LOOP.stopper.stop()
    )
    timer = Stub(
        scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=RUN_LOOP.add_timer
    )
    sys.modules.update(
        {
            "objc": Stub(
                python_method=lambda method: method, super=lambda _, self: Stub(init=lambda: self)
            ),
            "AppKit": Stub(NSSpeechSynthesizer=NSSpeechSynthesizer),
            "Foundation": Stub(
                NSURL=Stub(fileURLWithPath_=Path),
                NSDate=Stub(dateWithTimeIntervalSinceNow_=lambda seconds: None),
                NSDefaultRunLoopMode=None,
                NSObject=NSObject,
                NSRunLoop=Stub(currentRunLoop=lambda: RUN_LOOP),
                NSTimer=timer,
            ),
            "PyObjCTools": Stub(AppHelper=helper),
            "PyObjCTools.AppHelper": helper,
        }
    )
