"""The lab report: data of your own. It holds no answer."""
