"""Who belongs to a game, in which role, and whether its releases need a second person."""

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password

from economy.text.messages import Message, excerpt, listing
from shop.actions.guards import cleaned, game_locked, refusal
from shop.actions.permissions import Author, require_role
from shop.models import Game, Role
from shop.models.accounts import names_like


def add_member(game: Game, username: str, role: Role, *, author: Author, password: str = "") -> User:
    """With a password, makes the account too. Raises ValidationError for a bad name or a weak password."""
    require_role(author, game, Role.ADMIN)
    username = User.normalize_username(cleaned(username))
    with game_locked(game):
        user = _account(username)
        if user:
            _require_newcomer(game, user)
        if user and password:
            # Or an admin of one game could take over the account of another game's.
            message = Message("“{name}” has an account already. Leave the password empty.", name=user.username)
            raise refusal(message)
        if user is None and not password:
            message = Message("There is no account “{name}”. Give a first password to make it.", name=excerpt(username))
            raise refusal(message)
        if user is None:
            user = User(username=username)
            validate_password(password, user)
            user.set_password(password)
            user.full_clean()
            user.save()
        set_role(game, user, role, author=author)
        return user


def _account(name: str) -> User | None:
    """In any case."""
    alike = names_like(name)
    meant = [pk for pk, each in alike.items() if each == name] or list(alike)
    if len(meant) > 1:
        raise refusal(
            Message("Several accounts have that name. Type one exactly: {names}.", names=listing(alike.values()))
        )
    return User.objects.get(pk=meant[0]) if meant else None


def _require_newcomer(game: Game, user: User) -> None:
    if user.is_superuser:
        raise refusal(Message("{name} is the site's admin, and so is in every game already.", name=user.username))
    if member := game.memberships.filter(user=user).first():
        message = Message(
            "{name} is a member already, with the role “{role}”. To change that, choose another in the list.",
            name=user.username,
            role=member.get_role_display(),
        )
        raise refusal(message, conflict=True)


def set_role(game: Game, user: User, role: Role | None, *, author: Author) -> None:
    """A role of None takes the user out of the game."""
    with game_locked(game):
        require_role(author, game, Role.ADMIN)
        if user == author and role != Role.ADMIN and not user.is_superuser:
            raise refusal(Message("Ask another admin to change your own role, so that the game always has one."))
        if role is None:
            game.memberships.filter(user=user).delete()
        else:
            game.memberships.update_or_create(user=user, defaults={"role": role})


def set_needs_approval(game: Game, needed: bool, *, author: Author) -> None:
    require_role(author, game, Role.ADMIN)
    game.needs_approval = needed
    game.save(update_fields=["needs_approval"])
