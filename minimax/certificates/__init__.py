"""The file format of a certificate, in every released version."""
