"""The Prague Markup Language: Treex, PDT and any other application of it."""
