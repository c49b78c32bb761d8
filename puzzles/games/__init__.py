"""The `Game` protocol, the registry, and a folder for each built-in game. Games read no clock."""
