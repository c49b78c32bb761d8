"""Build a language's word list from spelling dictionaries, and check it. See docs/adding-a-language.md."""
