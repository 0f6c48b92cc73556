"""Makes every Python that has this folder on its path pass for the system in OTHER_SYSTEM.

Only our own code and pyttsx3 are told so, since the other libraries were built for Linux.
"""

import os
import select
import signal
import socket
import sys
from types import ModuleType

import system_speech

SYSTEM = os.environ["OTHER_SYSTEM"]
TOLD = (f"{os.sep}companion{os.sep}", f"{os.sep}pyttsx3{os.sep}")
NOT_ON_A_MAC = {os: "memfd_create fdatasync sched_getaffinity O_TMPFILE", select: "epoll"}
NOT_ON_WINDOWS = {
    os: "nice setpriority fork killpg fchmod pread O_DIRECTORY O_NONBLOCK O_CLOEXEC",
    select: "poll",
    signal: "SIGHUP SIGPIPE SIGQUIT SIGUSR1 alarm pthread_sigmask setitimer",
    socket: "AF_UNIX SO_REUSEPORT",
}
MODULES_NOT_ON_WINDOWS = "fcntl grp pwd resource termios"


class Sys(ModuleType):
    @property
    def platform(self):
        caller = sys._getframe(1).f_code.co_filename
        return SYSTEM if any(folder in caller for folder in TOLD) else "linux"


def take_away(missing):
    for module, names in missing.items():
        for name in names.split():
            delattr(module, name)


sys.__class__ = Sys
take_away(NOT_ON_A_MAC)
if SYSTEM == "win32":
    take_away(NOT_ON_WINDOWS)
    sys.modules.update(dict.fromkeys(MODULES_NOT_ON_WINDOWS.split()))
    system_speech.install_sapi()
else:
    system_speech.install_cocoa()
