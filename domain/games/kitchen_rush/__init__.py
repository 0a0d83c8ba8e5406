"""Kitchen Rush: Time for Dessert! A team runs a restaurant against thirty-second hourglasses."""
