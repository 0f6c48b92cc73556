"""Asshole on phones and the TV."""

from companion.games.asshole.phones.presenter import AssholePresenter

PRESENTER = AssholePresenter
