"""practice(), which asks questions with fresh numbers. Start with practice.py.

It only puts the stored questions into the page. practice.js then asks and checks them.
"""
