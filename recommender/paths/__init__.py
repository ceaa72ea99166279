"""Learning paths, with no database in sight. Start reading at `planner.py`.

`inputs` and `results` are plain data and cheap to import; the other modules need numpy and HiGHS.
"""
