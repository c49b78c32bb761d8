"""Editors' files, in and out. A file is read whole into a preview, which is then saved in one transaction."""
