from django import template

from economy.growth.figures import amount, duration

register = template.Library()
register.filter("amount", amount)
register.filter("duration", duration)
