"""A race as a web page. Whoever makes one hands it the pictures and the sounds."""
