#!/usr/bin/env python
"""The same as the installed `pbem` command."""

from pbem.cli import main

if __name__ == "__main__":
    main()
