"""The installed box in a guest, worked through its own command and followed through its trace."""

import json

from companion.core.keys import Key
from tools.long_runs.real_kernel.parts import Parts

# QEMU has no I2S amplifier, so its USB speaker takes that card's name in those builds.
_AMPLIFIER_RULE = 'ACTION=="add", KERNEL=="card*", SUBSYSTEMS=="usb", ATTR{id}="MAX98357A"'


class GuestBox:
    """It sets the guest up as a Pi's start would, but for systemd and the service's account."""

    def __init__(self, guest, system, settings):
        self.guest = guest
        self.parts = Parts(guest, settings)
        self.companion = system.root / "usr/local/bin/companion"
        self.cache = system.root / "var/cache/table-companion"
        self.disk = system.root / "var/lib"
        guest.run("mount -o dax,noatime /dev/pmem0 /mnt")
        for folder in system.copied:
            guest.run(f"mount --bind /mnt/{folder.name} {folder}")
        guest.run(f"mount /dev/vda {self.disk} && mkdir -p /run/udev/rules.d")
        if settings.sound.board == "i2s":
            guest.run(f"echo '{_AMPLIFIER_RULE}' >/run/udev/rules.d/60-amplifier.rules")
        else:
            guest.run(f"cp {system.root}/etc/udev/rules.d/* /run/udev/rules.d")
        guest.run(f"ln -s {system.debian}/bin/udevadm /run/systemd-udevd")
        guest.run("/run/systemd-udevd --daemon >/dev/console 2>&1")
        # Its libraries come from the host, which could otherwise outlast the box's patience.
        guest.run("espeak-ng --stdout ready >/dev/null")

    def start(self, options=""):
        command = f"{self.companion} run --no-web --trace /dev/trace {options}"
        self.guest.run(f"{command} >/dev/console 2>&1 &")
        self.wait(lambda: self.events("ready"), "The box did not start.", 120)

    def stop(self):
        self.guest.run("kill $! && wait $!")

    def press(self, keys):
        """Tap each key, and require that the box reads exactly those."""
        before, names = len(self.events("key")), keys.split()
        for name in names:
            self.parts.tap(Key(name))
        self.guest.run("sleep 0.5")  # also keeps a GO from being taken for a double one
        read = [event["key"] for event in self.events("key")[before:]]
        assert read == names, f"{names} were pressed, and the box read {read}."

    def events(self, kind):
        *whole, _ = (self.guest.folder / "trace.jsonl").read_text().split("\n")
        return [event for event in map(json.loads, whole) if event["event"] == kind]

    def times_said(self, words):
        return sum(words in event["text"] for event in self.events("say"))

    @property
    def saved(self):
        return [event["line"] for event in self.events("saved")]

    def wait(self, condition, failure, seconds=30):
        """Wait by the guest's clock."""
        deadline = self.guest.uptime + seconds
        while not condition():
            assert self.guest.uptime < deadline, failure
            self.guest.run("sleep 0.3")

    def load(self, seconds):
        """The wake-ups a second, and the share of a processor, of the box's own process."""

        def totals():
            threads = self.guest.run("cat /proc/$!/task/*/schedstat").splitlines()
            nanoseconds, _, runs = zip(*(map(int, each.split()) for each in threads), strict=True)
            return self.guest.uptime, sum(runs), sum(nanoseconds) / 1e9

        before = totals()
        self.guest.run(f"sleep {seconds}")
        elapsed, runs, busy = (now - then for now, then in zip(totals(), before, strict=True))
        return runs / elapsed, busy / elapsed
