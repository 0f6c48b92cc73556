"""What the guest boots: Debian's kernel with the bench module, and a box from the installer.

Debian's packages are only unpacked into the scratch folder, so the host's own kernel is left alone.
"""

import lzma
import os
import re
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent

# The loopback sound card comes first, so that it is card 0, as a Pi's jack or HDMI is.
_MODULES = (
    *("virtio_pci", "virtio_blk", "virtio_console", "9pnet_virtio", "9p", "overlay"),
    *("crc32c_generic", "ext4", "snd-aloop", "snd-usb-audio", "xhci-pci", "usbhid", "hid-generic"),
    *("virtio_pmem", "nd_pmem", "evdev", "i2c-dev"),
)
# A Pi has these: gpiod as a dependency, and the others from Raspberry Pi OS.
_PI_PACKAGES = ("gpiod", "lgpio==0.2.2.0", "evdev")
# Each read from the host's own files waits for the host, so what Python reads most is copied.
_READ_OFTEN = ("/usr/lib/python3.11", "/usr/share/alsa", "/usr/lib/x86_64-linux-gnu/espeak-ng-data")
_XZ = b"\xfd7zXZ\0"


def run(*command, **options):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options
    )
    assert done.returncode == 0, f"{command[0]} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


class System:
    """`root` is the installer's scratch root, which the guest sees at the same path."""

    def __init__(self, scratch):
        self.scratch = scratch
        self.root = scratch / "files/root"
        self.files = scratch / "files.img"
        self.debian = scratch / "debian"
        self.kernel = scratch / "vmlinux"
        self.initramfs = scratch / "initramfs.cpio"
        self.disk = scratch / "disk.img"

    @property
    def version(self):
        return next(self.debian.glob("lib/modules/*")).name

    def build(self):
        self._unpack_debian()
        self._decompress_kernel()
        self._pack_initramfs(self._compile_bench())
        for folder in _READ_OFTEN:
            shutil.copytree(folder, self.root.with_name(Path(folder).name), symlinks=True)

    def install(self, checkout, build):
        """Install that build, with a blank disk for its nights."""
        debians_python = os.environ | {"PATH": f"/usr/bin:{os.environ['PATH']}"}
        run(checkout / "scripts/install", "--root", self.root, "--build", build, env=debians_python)
        run(self.root / "opt/table-companion/current/bin/pip", "install", *_PI_PACKAGES)
        self._render_speech()
        run("mkfs.ext4", "-qF", "-O", "^has_journal", "-d", self.root.parent, self.files, "1G")
        run("mkfs.ext4", "-qF", self.disk, "256M")

    @property
    def copied(self):
        """The folders that are in the `files` image, each under its last name."""
        return (self.root, *map(Path, _READ_OFTEN))

    def _render_speech(self):
        """Fill the clip cache here, which would take an emulated processor minutes."""
        keys = self.scratch / "turn.keys"
        keys.write_text("3 0 0 go wait wait:10")
        run(
            *(self.root / "usr/local/bin/companion", "run", "--no-web", "--keys", keys),
            *(
                "--players",
                "Ana,Ben,Cy",
                "--game",
                "ocho-rojo",
                "--data-dir",
                self.scratch / "data",
            ),
            env=os.environ | {"ALSA_CONFIG_PATH": os.devnull},
        )

    def _unpack_debian(self):
        image, headers = _needed_by("linux-image-amd64") + _needed_by("linux-headers-amd64")
        packages = (image, headers, *_needed_by(headers), "busybox-static", "udev")
        self.debian.mkdir()
        run("apt-get", "download", *packages, cwd=self.scratch)
        for package in self.scratch.glob("*.deb"):
            run("dpkg", "--extract", package, self.debian)
            package.unlink()
        run("depmod", "--basedir", self.debian, self.version)

    def _decompress_kernel(self):
        """Once and here, rather than on an emulated processor at every boot."""
        image = (self.debian / f"boot/vmlinuz-{self.version}").read_bytes()
        self.kernel.write_bytes(lzma.LZMADecompressor().decompress(image[image.index(_XZ) :]))

    def _compile_bench(self):
        headers = self.debian / f"usr/src/linux-headers-{self.version}"
        makefile = headers / "Makefile"
        makefile.write_text(makefile.read_text().replace(" /usr/src", f" {headers.parent}"))
        folder = self.scratch / "bench"
        folder.mkdir(exist_ok=True)
        shutil.copy(HERE / "bench.c", folder)
        (folder / "Kbuild").write_text("obj-m := bench.o\nccflags-y := -Werror\n")
        run("make", "-C", headers, f"M={folder}", "CONFIG_DEBUG_INFO_BTF_MODULES=", "modules")
        return folder / "bench.ko"

    def _pack_initramfs(self, bench):
        tree = self.scratch / "initramfs"
        for folder in ("bin", "modules"):
            (tree / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(self.debian / "bin/busybox", tree / "bin")
        shutil.copy(HERE / "init", tree)
        (tree / "init").chmod(0o755)
        where = ("--dirname", self.debian, "--set-version", self.version, "--config", "/dev/null")
        needed = run("modprobe", *where, "--show-depends", "--all", *_MODULES)
        modules = dict.fromkeys(re.findall(r"insmod (\S+)", needed))
        for place, module in enumerate([*modules, bench]):
            shutil.copy(module, tree / f"modules/{place:02}-{Path(module).name}")
        run("sh", "-c", 'find . | bin/busybox cpio -o -H newc >"$0"', self.initramfs, cwd=tree)


def _needed_by(package):
    depends = run("apt-cache", "depends", package)
    return re.findall(r"Depends: (linux-(?:image|headers|kbuild)\S+)", depends)
