"""The OpenAPI document, derived from the same types that the server encodes and decodes."""
