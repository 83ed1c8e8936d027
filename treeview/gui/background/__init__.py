"""Work in other processes: the worker for the sentence in view, and tasks for whole documents."""
