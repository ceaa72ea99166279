"""Marks for raw course catalogues, with no database in sight. Start reading at `marker.py`.

`inputs`, `results` and `stack` are cheap to import; `marker` needs numpy and scipy.
"""
