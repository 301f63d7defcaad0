"""Each family's scenes, in a module or a package named after the family."""
