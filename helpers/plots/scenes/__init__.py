"""The pictures inside the explorers. They know nothing of sliders."""
