"""Conversations that another helpdesk holds. The modules here fit any; a folder holds the adapter for one."""
