"""How the site stands: status, verify, alerts and the report."""
