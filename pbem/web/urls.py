from django.urls import path

from pbem.web import account, mail_links, mailbox, pages, seat

urlpatterns = [
    path("", pages.home, name="home"),
    path("rules/<slug:slug>/", pages.rules, name="rules"),
    path("site.css", pages.styles, name="styles"),
    path("icon.svg", pages.icon, name="icon"),
    path("play/<slug:token>/", seat.seat_page, name="seat"),
    path("play/<slug:token>/mail/", seat.turn_mail_on, name="seat-mail"),
    path("play/<slug:token>/settings/", seat.mail_settings_link, name="seat-settings"),
    path("play/<slug:token>/record.json", seat.record, name="record"),
    path("settings/<slug:token>/", account.settings_page, name="settings"),
    path("calendar/<slug:token>.ics", account.calendar, name="calendar"),
    path("confirm/<slug:token>/", mail_links.confirm, name="confirm"),
    path("unsubscribe/<slug:token>/", mail_links.unsubscribe, name="unsubscribe"),
    path("picture/<slug:token>.png", mail_links.picture, name="picture"),
    path("mailbox/", mailbox.mailbox, name="mailbox"),
    path("mailbox/practice/<slug:slug>/", mailbox.practice, name="mailbox-practice"),
    path("mailbox/<int:number>/", mailbox.mailbox, name="mailbox-mail"),
    path("mailbox/<int:number>/body/", mailbox.body, name="mailbox-body"),
    path("mailbox/<int:number>/reply/", mailbox.reply, name="mailbox-reply"),
]
