"""The bundled datasets, and reading and preparing a table of your own."""
