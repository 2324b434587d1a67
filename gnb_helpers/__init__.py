"""The reusable code behind the course. The public names are listed in `__init__.pyi`."""

import lazy_loader

# Names load on first use, so that `gnb-course --help` doesn't wait for NumPy and pandas.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
