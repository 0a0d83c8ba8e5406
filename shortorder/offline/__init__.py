"""Where JSON-shaped values meet the typed rules. Internal: `shortorder.Table` is its face."""
