"""The checks of `companion doctor`. None of them disturbs a box that is running."""

from companion.app.doctor.checks import CheckResult, run_checks

__all__ = ["CheckResult", "run_checks"]
