"""Where the site is published: a folder or S3."""
