"""The recap of a night, and the list of nights, each as one page that needs nothing else."""

from companion.recap.render import CSP, SEAT_STYLE, Links, nights_page, notice_page, recap_page

__all__ = ["CSP", "SEAT_STYLE", "Links", "nights_page", "notice_page", "recap_page"]
