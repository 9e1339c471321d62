"""The merchant: purchases within their limits, and loops of trades that make a profit."""
