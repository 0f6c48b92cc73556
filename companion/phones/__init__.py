"""Phones and the TV, with no server: who sits where, what each page shows, and what a tap does.

`hub` is the face that the box and the pages see. A game brings a `Presenter`, which turns its state
into the `views` that the pages render without knowing the game.
"""
