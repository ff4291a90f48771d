"""The work on a photo's pixels. It needs OpenCV, so it is imported only when a photo comes."""
