"""SCIM 2.0, by which an identity provider creates, updates and deactivates people."""
