"""From a user's bytes to rows, words, dates and counts. They know nothing of the database."""
