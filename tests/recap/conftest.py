from tests.rigs.browser import chromium, engine, open_page

__all__ = ["chromium", "engine", "open_page"]
