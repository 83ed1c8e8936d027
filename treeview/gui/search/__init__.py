"""The Search and Divergences panels."""
