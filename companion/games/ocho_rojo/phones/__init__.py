"""Ocho Rojo on phones and the TV."""

from companion.games.ocho_rojo.phones.presenter import OchoRojoPresenter

PRESENTER = OchoRojoPresenter
