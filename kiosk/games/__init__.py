"""Each game's pages, files and chronicle, in a folder of its own."""
