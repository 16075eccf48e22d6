"""From the one source in notebooks/source/ to the editions and the site."""
