"""The recap of a night, and the list of nights, each as one page that needs nothing else."""

from companion.recap.pages import nights_page, recap_page
from companion.recap.render import CSP

__all__ = ["CSP", "nights_page", "recap_page"]
