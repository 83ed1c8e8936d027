"""Makes every file in treeview/resources/models."""
