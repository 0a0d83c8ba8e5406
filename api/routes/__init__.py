"""Thin routers: read the request, ask the hall, encode the answer."""
