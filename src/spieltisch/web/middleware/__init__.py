"""What every request passes through: guards, rate limits, metrics and error pages."""
