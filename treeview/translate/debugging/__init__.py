"""What the debugger knows without a window: why, what if, traces, test cases and the user's own blocks."""
