import re

ABOUT_JUPYTER = re.compile(
    r"\b[Rr]un (it|all|All|them|(the|this|that|each|every)( \w+)? cells?)\b|Shift ?\+|Kernel →"
    r"|\bUnfold|运行.{0,8}单元格|单元格.{0,6}运行"
)

# A place within one plot is "on the left" too, so only forms that must mean a panel are here.
PANEL_BY_PLACE = re.compile(
    r"(?i:\b(left|right|middle)(-hand|most)? (panel|plot|picture|figure|graph)s?\b"
    r"|\b(panel|plot|picture|figure|graph)s?,? "
    r"((on|to|at) the (left|right)|in the middle|beside|from left to right|side by side)\b)"
    r"|\bOn the (left|right),|\b(Left|Right):|(?<!\w)\((left|right)\)"
)
