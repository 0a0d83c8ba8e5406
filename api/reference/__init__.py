"""The pages under /docs: the API reference, the guides and the rules."""
