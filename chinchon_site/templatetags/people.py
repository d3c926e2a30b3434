"""The claim that a player is asked to confirm, for the inbox."""

from django import template

from chinchon_site.people import claims

register = template.Library()
register.simple_tag(claims.to_answer, name="claim_to_answer")
