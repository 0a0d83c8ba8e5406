"""The bodies of requests and answers. `api.openapi` types the fields that depend on a ruleset."""
