"""The virtual machine: its shell, its USB sockets and its power. It has no network."""

import json
import socket
import subprocess

from companion.audio.playback import RATE

PATIENCE = 600
"""Seconds. An emulated guest on a busy host may run a hundred times slower than life."""
# Emulating the defences against speculation, and the self-tests, would take most of the time.
_KERNEL_OPTIONS = "console=ttyS0 quiet panic=-1 mitigations=off init_on_alloc=0 cryptomgr.notests"
_END = "@@ status "


class Guest:
    """One boot. `folder` gets its console, the box's trace, the bench's wires and the sound."""

    def __init__(self, system, folder):
        self.folder = folder
        folder.mkdir()
        self._shell, shell_end = _pair()
        self._monitor, monitor_end = _pair()
        options = [
            # The guest's clock counts its instructions, so a busy host cannot make it miss a press.
            "-accel tcg -cpu Nehalem -icount shift=0,sleep=on",
            "-nodefaults -no-reboot -display none -nic none -m 1G,maxmem=3G",
            f"-kernel {system.kernel} -initrd {system.initramfs}",
            "-virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap",
            f"-object memory-backend-file,id=files,mem-path={system.files},size=1G,share=off",
            "-device virtio-pmem-pci,memdev=files",
            f"-drive file={system.disk},format=raw,if=virtio",
            f"-audiodev wav,id=room,path=sound.wav,out.frequency={RATE},out.channels=1",
            "-device qemu-xhci",
            "-serial file:console.log -device virtio-serial",
            f"-chardev socket,id=monitor,fd={monitor_end.fileno()} -mon monitor,mode=control",
            f"-chardev socket,id=shell,fd={shell_end.fileno()}",
            "-chardev file,id=trace,path=trace.jsonl -chardev file,id=wires,path=wires.log",
            *(f"-device virtserialport,chardev={p},name={p}" for p in ("shell", "trace", "wires")),
        ]
        with shell_end, monitor_end, (folder / "qemu.log").open("w") as log:
            self._qemu = subprocess.Popen(
                [
                    *("setpriv", "--pdeathsig", "KILL", "qemu-system-x86_64"),
                    *" ".join(options).split(),
                    *("-append", _KERNEL_OPTIONS),
                ],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stderr=log,
                pass_fds=(shell_end.fileno(), monitor_end.fileno()),
            )
        self._ask("qmp_capabilities")
        assert self._shell.readline() == "booted\n", "The guest did not boot."

    def run(self, command, *, status=0):
        """What a shell command printed."""
        print(f"{{ {command}\n}} </dev/null 2>&1; echo {_END}$?", file=self._shell, flush=True)
        printed = ""
        for line in self._shell:
            text, end, actual = line.partition(_END)
            printed += text
            if end:
                assert int(actual) == status, f"`{command}` gave {int(actual)}:\n{printed}"
                return printed
        raise AssertionError("The guest has stopped.")

    @property
    def uptime(self):
        return float(self.run("read up _ </proc/uptime; echo $up"))

    def plug(self, name, driver, **properties):
        self._ask("device_add", id=name, driver=driver, **properties)

    def unplug(self, name):
        self._ask("device_del", id=name)

    def type(self, key):
        # Held as by a finger, since the box ignores a Num Lock that is quicker.
        self._ask("send-key", keys=[{"type": "qcode", "data": key}], **{"hold-time": 80})

    def cut_power(self):
        self._qemu.kill()
        self._qemu.wait()

    def _ask(self, command, **arguments):
        request = json.dumps({"execute": command, "arguments": arguments})
        print(request, file=self._monitor, flush=True)
        for line in self._monitor:
            answer = json.loads(line)
            assert "error" not in answer, answer
            if "return" in answer:
                return
        raise AssertionError("QEMU has stopped.")


def _pair():
    ours, theirs = socket.socketpair()
    ours.settimeout(PATIENCE)
    with ours:
        return ours.makefile("rw", errors="replace"), theirs
