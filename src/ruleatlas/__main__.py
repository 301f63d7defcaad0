"""`python -m ruleatlas` is the `ruleatlas` command."""

from ruleatlas.cli import main

if __name__ == "__main__":
    main()
