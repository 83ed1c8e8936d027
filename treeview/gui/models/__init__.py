"""The dialogs that choose and train models."""
