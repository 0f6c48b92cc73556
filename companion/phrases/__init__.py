"""Phrase packs: all that the box says or shows, and how it is put into words."""

from companion.core.language import DEFAULT_PACK, SHIPPED_PACKS
from companion.phrases.pack import Pack, load_pack
from companion.phrases.wording import Wording

__all__ = ["DEFAULT_PACK", "SHIPPED_PACKS", "Pack", "Wording", "load_pack"]
