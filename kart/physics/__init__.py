"""(course, poses, flick) -> slide. Physics reports what happened; it knows no rules."""
