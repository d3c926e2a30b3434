"""The deck's colours, by the names that the drawings use."""

COLOURS = {
    "ink": "#22201c",
    "paper": "#fbf6ea",
    "edge": "#8c8068",
    "white": "#fffdf8",
    "gold": "#e9b62f",
    "gold_dark": "#c98a14",
    "gold_light": "#fbe08a",
    "red": "#c5312f",
    "red_light": "#e8705a",
    "wine": "#a3262a",
    "wine_dark": "#7c1a20",
    "blue": "#2a62a8",
    "steel": "#6ba3d6",
    "steel_light": "#d3e7f6",
    "green": "#3a8f47",
    "leaf": "#86b84e",
    "wood": "#a8672f",
    "wood_light": "#f0cf94",
    "leather": "#74431f",
    "purple": "#5b2a86",
    "skin": "#f8d3ae",
    "blush": "#f1ab8c",
    "grass": "#d5dca4",
}

# A suit's numerals. Each has a contrast of at least 6 to 1 on the paper.
INDEX_COLOURS = {"o": "#7d4a00", "c": "#a3262a", "e": "#173f7a", "b": "#14573f"}

# What a suit's court wears and rides. The coat has the suit's own colour.
LIVERIES = {
    "o": {
        "coat": "#eaa928",
        "cloak": "#b92d2d",
        "cloth": "#2a62a8",
        "trim": "#b92d2d",
        "hair": "#7a4520",
        "beard": "#ece7dc",
        "horse": "#b9713a",
        "mane": "#4b2c18",
    },
    "c": {
        "coat": "#c5312f",
        "cloak": "#2a62a8",
        "cloth": "#2f8049",
        "trim": "#e9b62f",
        "hair": "#e0a63c",
        "beard": "#b8692c",
        "horse": "#fffdf8",
        "mane": "#dcb56a",
    },
    "e": {
        "coat": "#2f6db8",
        "cloak": "#b92d2d",
        "cloth": "#c5312f",
        "trim": "#e9b62f",
        "hair": "#4a382e",
        "beard": "#5a463a",
        "horse": "#bfc3c7",
        "mane": "#555a63",
    },
    "b": {
        "coat": "#36894a",
        "cloak": "#d98a26",
        "cloth": "#b92d2d",
        "trim": "#e9b62f",
        "hair": "#b4551f",
        "beard": "#b9b5ad",
        "horse": "#e0b877",
        "mane": "#5d3a1e",
    },
}
