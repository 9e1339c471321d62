from django import template

from economy.text.amounts import amount, duration

register = template.Library()
register.filter("amount", amount)
register.filter("duration", duration)
